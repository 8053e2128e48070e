"""A module for each feature. An action takes the state and a request, and returns an entry."""
