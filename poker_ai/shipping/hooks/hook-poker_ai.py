from poker_ai.shipping.cargo import package_data
from poker_ai.shipping.hooks import OPTIONAL, modules

hiddenimports = [*modules(command=False), "poker_ai.kernel._native"]
excludedimports = OPTIONAL
datas = [(str(path), str(place.parent)) for place, path in package_data().items()]
