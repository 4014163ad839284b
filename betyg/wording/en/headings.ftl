# The headings of a spreadsheet of suggestions, by the columns' names in CSV. They are known when it comes back.
id = Pupil
rank = Rank
grade = Suggestion
value = Value
low = Low
high = High
confidence = Confidence
given = Your grade
next = Next
flags = Flags
expected = Expected
similar = Similar
reasons = Reasons
evidence = Evidence
name = Name
