"""The shapes of what the service takes and gives: settings, bodies, records and problems."""
