"""What every controller shares: authentication, guards, dependencies, responses and problems."""
