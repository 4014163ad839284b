wrote = Wrote { $output }. Essays: { $essays }. With your grade: { $given }. With a suggestion: { $suggested }.
scale = Scale: { $scale }
next = Grade these next:
how = Write your grades in the column { $column }, save, and run the same command with --grades { $output }.
flagged = To look at:
more = ... and { $count } more.
evidence = --evidence adds each essay's reasons and warnings in words.
