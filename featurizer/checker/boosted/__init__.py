"""The detector of a pack built with betyg 0.1, whose proofreading/detector.npz holds boosted trees."""
