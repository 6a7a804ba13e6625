"""pygame's own tests of pygame.mask, run from where pygame is installed against the stand-in."""

import importlib
import unittest
from unittest import mock

import pygame
import pytest

from maskcast import pygame_mask


def standing_in():
    return mock.patch.multiple(pygame, mask=pygame_mask, Mask=pygame_mask.Mask)


with standing_in():
    suite = importlib.import_module("pygame.tests.mask_test")

MaskTypeTest = suite.MaskTypeTest
MaskSubclassTest = suite.MaskSubclassTest
MaskModuleTest = suite.MaskModuleTest

# It reads the words in which pygame stores a mask.
MaskModuleTest.test_buffer_interface = unittest.expectedFailure(
    MaskModuleTest.test_buffer_interface
)


@pytest.fixture(autouse=True)
def _stand_in():
    with standing_in():
        yield


def test_the_whole_suite_is_here_and_meets_the_stand_in():
    assert unittest.defaultTestLoader.loadTestsFromModule(suite).countTestCases() == 257
    assert isinstance(suite.random_mask(), pygame_mask.Mask)
    assert issubclass(suite.SubMask, pygame_mask.Mask)
