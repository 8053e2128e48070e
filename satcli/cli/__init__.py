"""The command line. Each command parses its arguments, calls the campaign and shows the result."""
