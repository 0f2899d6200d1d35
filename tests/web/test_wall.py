"""The wall in a browser."""


def test_the_wall_needs_no_name_and_follows_the_evening_through_a_restart(host, terminal, browser):
    ann, address = host("checkers --clock 5+0")
    wall = browser(f"http://{address}/wall")
    wall.expect("#stage .link", address)
    bob = terminal(f"join {address} --name <i>bob --plain")
    wall.expect(".tile .far", "<i>bob")
    wall.expect(".tile time", "5:00")
    ann.expect("Your move")
    ann.type("t11-15\r")
    wall.expect(".tile [data-number='15'] .black")
    bob.type("resign\n")
    wall.expect(".tile .note", "ann wins")
    wall.expect("#scores .first", "ann")
    ann.expect("ann wins")
    ann.press("esc")
    ann.expect("Tables: ")
    ann.type("cPizza is here\r")
    wall.expect("#announcement", "Pizza is here")

    ann.close()
    wall.expect("#offline")
    port = address.partition(":")[2]
    ann = terminal(f"host mines --players 2 --computer 1 --bind 127.0.0.1 --port {port}")
    ann.expect("The race starts in")
    wall.expect(".race .leaders", "CPU 1")
    wall.expect("#scores .first", "ann")
    wall.expect_no("[data-cell]")


def test_a_notice_does_not_stay_behind_the_offline_banner(host, browser):
    ann, address = host("checkers")
    bob = browser(f"http://{address}", "phone").enter("Bob")
    bob.pick(0)
    bob.expect("#notice p")
    ann.close()
    bob.expect("#offline")
    bob.expect_no("#notice p")
