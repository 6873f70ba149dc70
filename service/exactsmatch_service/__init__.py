"""The ways into exactsmatch: the command line and the REST service."""
