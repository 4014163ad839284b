"""What leaves a workspace: for Excel, for the school's platform, and for the pupils."""
