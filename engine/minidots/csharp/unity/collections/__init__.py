"""Unity.Collections. Each container's value is the engine's own container, so jobs and Burst take it as it is."""
