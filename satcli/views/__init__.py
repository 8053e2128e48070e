"""Records and sheets in, text out: for the terminal, JSON, Markdown, CSV and HTML."""
