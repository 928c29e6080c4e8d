"""Reads and writes the files of layouts and tile sets. Nothing here touches the database."""
