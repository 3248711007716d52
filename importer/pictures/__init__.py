"""Pictures of records, and maps, drawn with numpy and Pillow: no OpenGL, and no window."""
