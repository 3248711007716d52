"""The plugins that come with acdream. Like any other, they use only `client.plugins.api`."""
