"""The grader under `fairdrop progress`, `fairdrop grade` and the website's Check.

`needs` picks out the statements that an exercise depends on, and `marking` runs only those. These two, with
`borrowing`, need only NumPy, and are all that the website uses. For the commands, `pool` gives each core a
`supervisor` process, which gives each notebook a `child`, whose rights `confinement` takes away.
"""
