"""Requests and events on the USB serial port. docs/console.md is the protocol."""
