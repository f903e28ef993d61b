"""The operations that the plugin may leave to a back end, with operands and references."""
