"""Pages: views, forms, templates, styles and the scripts of the boards."""
