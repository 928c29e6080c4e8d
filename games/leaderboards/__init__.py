"""Who is fastest. `standings` and `records` write as matches end; `ranks` reads."""
