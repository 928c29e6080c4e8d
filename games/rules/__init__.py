"""The rules, as pure Python: no Django, I/O, clock or global random state."""
