grades = betyg
feedback = återkoppling
cograding = sambedömning
cograding_answer = sambedömning svar
