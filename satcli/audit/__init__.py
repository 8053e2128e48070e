"""What works on entries of any kind, through their changes and the habits of each slot."""
