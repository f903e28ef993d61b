"""Builds kernels with the plugin and with nvcc, and runs them on an NVIDIA GPU."""
