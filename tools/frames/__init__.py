"""`make frames`: every screen of every build, as text for review and as the manual's pictures."""
