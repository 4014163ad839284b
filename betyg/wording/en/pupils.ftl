the_class_list = The class list
no_names = { $name } has no pupils' names. Give a table with a column named name, or a list with a name on each line.
class_list = { $name } has names, but no essays or grades. It is read as the class list.
may_be = { $essay } ({ $pupils }?)
unsure = { $name }: it isn't certain who these are, so they are joined with nobody: { $essays }. Write the names the same way in both places, and tell namesakes apart.
taken_for = { $essay } as { $pupil }
respelt = { $name } writes these names with other accents. betyg has read { $essays }.
same_first_name = { $name } has the first name '{ $pupil }' in both row { $first } and row { $row }. Give that essay the pupil's whole name.
divided_groups = { $name }: the members of these groups have different grades, so their essays get none: { $groups }.
two_grades = { $name } gives these essays another grade than an earlier table does, so they get neither: { $essays }.
anonymised = Wrote { $count ->
        [one] 1 essay
       *[other] { $count } essays
    } to { $output }, with { $places ->
        [one] 1 place
       *[other] { $places } places
    } masked. Read them before you pass them on: a text can give its writer away without a name.
tagged = { $name } holds tagged essays, which can't be masked. Give the texts.
