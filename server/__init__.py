"""The referee: tables, lobby, journal and connections. Imports protocol and engine."""
