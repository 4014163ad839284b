with_grade = { $pupil } ({ $grade })
and = { $first } { $rest }
nothing_written = No grade can be written. { $causes }
no_assignment = { $name }: { $column } is none of its assignments. Choose one of: { $columns }.
    .hint = Name it with --{ $option }.
needs_points = { $name } asks for points (up to { $most }), and the platform would store something else for these, so they are left out: { $pupils }. Give points, or give the assignment a scale on the platform and download the sheet again.
off_scale = { $name } doesn't take these grades, so they are left out: { $pupils }. Its scale is: { $scale }.
no_grade = These aren't grades, so they are left out: { $pupils }.
    .hint = A scale of your own is given with --scale, lowest level first.
over_maximum = { $name } takes at most { $most } points, so these are left out: { $pupils }.
other_maximum = { $name } has { $most } points as its maximum, and these are out of another, so they are left out: { $pupils }.
extra_points = { $name }: these have more than the assignment's { $most } points, which Canvas counts as extra credit: { $pupils }.
locked = { $name }: these pupils' grades can't be changed, and are left as they were: { $pupils }.
not_assigned = { $name }: these pupils haven't been given the assignment (N/A), so their grades are left out: { $pupils }.
unsigned = { $name } shows no plus or minus, so these grades are written without: { $pupils }.
replaced = { $name }: these pupils had another grade, which is replaced: { $pupils }.
left_standing = { $name }: these pupils get no new grade, so the one that they have there stays: { $pupils }. If it is to go, remove it in { $platform }.
one_member = { $name } doesn't tell who is in a group, so each group's grade is written for the member whose number its file has: { $groups }. Check in Canvas that the others get it, or add a class list with a column of groups.
missing_members = { $name }: of the group { $group }, only { $pupils } could be found.
canvas_letters = Canvas stores { $grades } only if { $column } is graded by letter, with a grading scheme that has them. The gradebook doesn't tell, so check that before you upload.
letters_as_points = { $name }, column { $column }, has points, since Canvas exports letters as points and doesn't tell which letters they are. Give your letters in a list of your own, or use a scale of points.
date_check = Moodle can't read the Swedish dates in its own worksheet, and then skips the pupils whom you have graded or commented on before. When you upload, tick the box that allows updating records that were changed later in Moodle. If you have changed grades there since the download, download the worksheet again first.
no_download = The essays aren't files from a download from { $platform }, so it couldn't tell whose the feedback is: one is called { $file }. Give the zip as it was downloaded.
not_csv = { $name }: Moodle and Canvas take CSV.
    .hint = Give -o a name that ends in .csv.
wrote = Wrote { $count ->
        [one] 1 grade
       *[other] { $count } grades
    } in the column { $column } of { $output }. Upload it to { $platform }.
left_out = { $count ->
        [one] One grade is
       *[other] { $count } grades are
    } not in it: { $essays }.
