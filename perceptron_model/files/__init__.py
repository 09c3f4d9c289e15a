"""Reading and writing: tables of data, and saved work."""
