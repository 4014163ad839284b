failed = betyg couldn't start
unknown_cause = Something unexpected went wrong. Your work has not been changed. Restart the computer and try again, or install betyg anew.
not_answering = betyg seems to be running already, but doesn't answer. Restart the computer and try again.
log = Whoever helps you may want the file { $path }. It holds no pupil's text or name.
school_settings = The school's settings in { $path } can't be read. The file should hold the line: suggestions = false
cannot_listen = Can't listen on { $host }, port { $port } ({ $cause }).
    .hint = See --port and --host.
open_to_all = Anyone who can reach { $host } can use the page, and essays and the workspace's token travel to it unencrypted.
not_saved = { $cause } Until then, nothing that is done on the page is saved.
serving = Serving { $url } for programs and visitors.
open = Open { $url } in a browser. Ctrl-C stops it.
saved_in = Keep the link to yourself. Your work is saved in { $path }.
the_page = The page
