too_small = { $name } is no rubric. It needs a row with at least two levels, and below it a row for each criterion.
too_large = { $name } is too large for a rubric, which has at most { $criteria } criteria, { $levels } levels and { $chars } characters in a cell.
uneven = In { $name }, the row “{ $row }” has more cells than there are levels. Give each column a heading.
unnamed = In { $name }, a level or a criterion has no name. Fill in the first row and the first column.
twice = In { $name }, “{ $twice }” stands twice. Give each level and each criterion a name of its own.
pasted = The pasted table
default_name = Rubric
no_level = { $pupil } has “{ $cell }” for { $criterion }, which is none of the rubric's levels: { $levels }.
no_columns = { $name } has no column named as one of the rubric's criteria ({ $criteria }). Add one for each, with the pupils' levels.
    .hint = They may stand in the table that you give with --grades.
some_columns = These criteria have no column in { $name }, and are left off the sheets: { $criteria }.

# What the top left cell says when it isn't the rubric's name.
corner_words = criterion, criteria, aspect, aspects, level, levels, skill, category

# How a criterion's name tells its kind.
kind_content = content, idea, argument, plot
kind_coherence = structure, coheren, cohesion, organi
kind_sources = source, citation, quot
kind_vocabulary = vocabulary, word choice, style
kind_grammar = grammar, syntax, sentence, accuracy
kind_spelling = spelling, conventions, mechanics
remark_words = comment, comments, remark, remarks, note, notes, feedback, points, score, weight, total
# Words in the names of levels, by how high a level they tell of.
level_low = poor, weak, inadequate, insufficient, unsatisfactory, below, not, beginning, beginner, emerging, novice
level_middle = basic, fair, adequate, satisfactory, developing, approaching
level_high = good, proficient, meets, secure
level_top = excellent, exemplary, outstanding, advanced, exceeds, mastery
