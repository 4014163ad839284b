named = { $name }: { $change }
undone = Ångrat. { $change }
redone = Gjort igen. { $change }
no_basis = underlag saknas
other = en ändring
grade = betyg { $before } → { $after }
grade_set = betyg { $after }
grade_cleared = betyget { $before } suddat
settled_grade = gemensamt betyg { $before } → { $after }
settled_grade_set = gemensamt betyg { $after }
settled_grade_cleared = det gemensamma betyget { $before } suddat
level = { $criterion } { $before } → { $after }
level_set = { $criterion } { $after }
level_cleared = nivån { $before } för { $criterion } suddad
comment = kommentaren ändrad
settled_comment = den gemensamma kommentaren ändrad
praise = berömmet på bladet ändrat
looked_again = andra titten noterad
mark_added = markering tillagd
mark_changed = markering ändrad
mark_removed = markering borttagen
dismissed = språkmarkering borttagen
not_dismissed = språkmarkering återställd
belongs = avsnittet räknas till uppsatsen
not_belongs = avsnittet räknas inte längre
word_accepted = ordet godkänt för hela klassen
word_marked = ordet markeras igen
added = { $count ->
    [0] ingen ny text
    [one] en text tillagd
   *[other] { $count } texter tillagda
}{ $grades ->
    [0] { "" }
    [one] , ett betyg
   *[other] , { $grades } betyg
}
draft_added = utkast { $number } tillagt
grade_sheet_added = betygslistan inläst
sample_added = exempelklassen tillagd
example_added = exempeltext tillagd
essay_draft = ett annat utkast gäller
essay_rubric = en annan matris
essay_renamed = nytt namn
essay_removed = uppsatsen borttagen
essay_restored = uppsatsen återställd
draft_removed = utkast { $number } borttaget
draft_restored = utkast { $number } återställt
draft_moved = texten flyttad till den här eleven
assignment_added = uppgiften skapad
assignment_removed = uppgiften borttagen
assignment_restored = uppgiften återställd
scale = skalan ändrad
rubrics = matrisen ändrad
settings = uppgiftens inställningar ändrade
class_added = klassen skapad
class_changed = klassens inställningar ändrade
class_removed = klassen borttagen
pupils_added = { $count ->
    [0] klasslistan inläst
    [one] en elev tillagd
   *[other] { $count } elever tillagda
}
pupil_renamed = nytt namn
pupil_moved = flyttad till en annan klass
pupil_removed = borttagen ur klassen
pupil_changed = elevens inställningar ändrade
pupils_merged = två elever sammanslagna
comment_saved = kommentaren sparad i banken
comment_changed = sparad kommentar ändrad
comment_removed = sparad kommentar borttagen
colleagues_essays = en kollegas uppsatser öppnade
colleagues_grades = en kollegas svar öppnat
colleagues_comparison = en kollegas jämförelse öppnad
colleague_removed = en kollegas bedömningar borttagna
