"""Sample files, texts and servers, which the tests and the benchmarks share."""
