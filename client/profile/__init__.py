"""What a user's data folder keeps: settings, saved seats and identity."""
