"""Static models from glTF."""
