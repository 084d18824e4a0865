"""Looking back at a match: the replay, the review and the retry."""
