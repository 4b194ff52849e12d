"""The SQLite file: its tables, its queries and its backups."""
