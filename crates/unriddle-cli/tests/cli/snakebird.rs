//! The `snakebird` kind.
