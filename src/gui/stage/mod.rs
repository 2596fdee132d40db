//! Draws a frame into an image. The window shows that image and the recorder reads it.
