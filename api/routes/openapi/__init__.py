"""Makes the OpenAPI document from the application's routes. The service serves the committed copy."""
