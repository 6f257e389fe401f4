"""The simulator's page, its scenario files, and pictures and sound made from a simulated board."""
