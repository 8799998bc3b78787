"""Users, who belong to the site and not to any one organization."""
