"""The dat sets and clients that several benchmarks share."""
