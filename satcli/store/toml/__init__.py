"""Reading and editing the campaign as TOML text."""
