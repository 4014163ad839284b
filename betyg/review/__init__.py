"""What betyg says of each draft in a batch, with or without a model."""
