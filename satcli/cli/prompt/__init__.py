"""`sat play`: reading lines, splitting them into words, and running each as a command."""
