"""Writes the built-in aircraft's OBJ and PNG files: python3 make_light_plane.py ../light-plane"""

import argparse
from pathlib import Path

import aerofoils
import fittings
import fuselage
import livery
from cabin import cabin, pilot
from obj_file import Nodes, Surface, obj_text
from panel import panel
from shapes import Vec, lathe


def propeller() -> list[Surface]:
    cone = [(-0.33, 0.0), (-0.32, 0.022), (-0.28, 0.058), (-0.2, 0.105), (-0.1, 0.142), (-0.01, 0.158)]
    spinner = lathe(Vec(0, fuselage.THRUST_LINE_Y, fuselage.NOSE_Z), Vec(0, 0, 1), cone, 20)
    return [Surface("polished", spinner), Surface("blade", aerofoils.blades(0.1, 0.84, 6)),
            Surface("blade-tip", aerofoils.blades(0.84, aerofoils.PROPELLER_RADIUS, 3))]


def parts() -> dict[str, Nodes]:
    skin = fuselage.skin()
    body = {
        "fuselage": [Surface("paint", skin.paint, livery.on_side), Surface("rubber", skin.seals),
                     Surface("inlet", skin.inlets), *fittings.details()],
        "wing": [Surface("paint", aerofoils.wing(), livery.on_wing), *fittings.struts()],
        "tail": [Surface("paint", aerofoils.tailplane(), livery.on_tailplane),
                 Surface("paint", aerofoils.fin(), livery.on_side)],
        "gear": fittings.undercarriage(),
        "lamps": fittings.lamps(),
    }
    return {"body": body,
            "cockpit": {"glass": [Surface("glass", skin.glass)], "cabin": cabin(skin), "pilot": pilot()},
            "cables": {"cables": fittings.cables()},
            "propeller": {"propeller": propeller()}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for name, nodes in parts().items():
        (folder / f"{name}.obj").write_text(obj_text(nodes, "light-plane.mtl"))
    (folder / "livery.png").write_bytes(livery.livery().png())
    (folder / "panel.png").write_bytes(panel().png())


if __name__ == "__main__":
    main()
