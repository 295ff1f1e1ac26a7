"""What people type in place of a hex, a direction or a character. The rules get only the long forms."""
