"""Systems that run elsewhere: their endpoints and keys, and what they have answered."""
