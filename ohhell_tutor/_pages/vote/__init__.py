"""The class vote: the projector's page, and each learner's."""
