grades = grades
feedback = feedback
cograding = co-grading
cograding_answer = co-grading answer
