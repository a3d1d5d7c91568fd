repo:
  namespace: parlance
