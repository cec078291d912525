"""Class patterns and the sentences that contradict them: tables to patterns to sentences."""
