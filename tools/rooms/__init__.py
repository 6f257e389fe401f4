"""Measurements of the rooms' server, each against a server of its own on loopback."""
