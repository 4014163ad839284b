"""The downloads and grade sheets of school platforms."""
