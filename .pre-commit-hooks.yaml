- id: gatehouse
  name: gatehouse
  description: Refuses a push while a planned file is neither changed nor deferred.
  entry: gatehouse check --committed
  language: golang
  stages: [pre-push]
  always_run: true
  pass_filenames: false
