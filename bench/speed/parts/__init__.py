"""The measurements. Each part takes the rig and returns Markdown."""
