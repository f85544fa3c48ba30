"""What several nodes use: topics, messages, parameters and transforms."""
