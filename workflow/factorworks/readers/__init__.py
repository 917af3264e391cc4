"""Users' files: tables, dates, numbers and currency quotes."""
